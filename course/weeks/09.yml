title: "Homework 9: building and checking a model"
instructions: Read Chapter 18 first. Use a calculator, and keep all your digits until the last step.
problems:
  learning-a-rate: 4
  not-seen-yet: 4
  weighing-by-precision: 5
  quiet-nights-on-call: 7
