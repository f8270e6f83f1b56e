title: "Homework 8: testing and comparing models"
instructions: Read Chapters 14 and 17 first. Use a calculator, and keep all your digits until the last step.
problems:
  scoring-agreement: 2
  telling-rivals-apart: 2
  chance-or-skill: 3
  two-track-records: 2
  a-two-part-message: 3
  a-suspect-fuel-pump: 8
