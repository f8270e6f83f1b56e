title: "Homework 10: spam, and decisions"
instructions: Read Chapters 19 and 20 first. Use a calculator, and keep all your digits until the last step.
problems:
  a-bag-of-four-words: 2
  a-zero-in-the-table: 2
  when-to-act: 2
  how-many-to-order: 3
  the-price-of-knowing: 3
  said-three-times: 8
