title: "Homework 11: sampling"
instructions: Read Chapter 21 first. Use a calculator, and keep all your digits until the last step.
problems:
  will-it-move: 4
  predicting-from-draws: 4
  how-long-to-run: 4
  two-short-chains: 8
