title: "Homework 2: Bayes' rule and models"
instructions: Read Chapters 4 and 5 first. Use a calculator, and keep all your digits until the last step.
problems:
  positive-result: 2
  which-source: 2
  clues-that-disagree: 3
  two-stories: 2
  a-careless-record: 3
  two-positives: 8
