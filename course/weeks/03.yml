title: "Homework 3: likelihood and posterior"
instructions: Read Chapters 6 and 7 first. Use a calculator, and keep all your digits until the last step.
problems:
  several-batches: 2
  a-long-record: 2
  multiply-add-divide: 3
  until-you-are-sure: 3
  what-did-she-believe: 2
  where-is-the-leak: 8
