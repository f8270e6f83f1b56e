title: "Homework 6: priors, data and meaning"
instructions: Read Chapters 12 and 13 first. Use a calculator, and keep all your digits until the last step.
problems:
  changing-a-stubborn-mind: 3
  the-average-step: 3
  the-less-wrong-one: 3
  a-sure-profit: 2
  the-only-safe-price: 2
  newts-in-the-pond: 7
