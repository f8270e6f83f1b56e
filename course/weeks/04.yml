title: "Homework 4: predicting and classifying"
instructions: Read Chapters 8 and 9 first. Use a calculator, and keep all your digits until the last step.
problems:
  ask-them-all: 2
  twice-running: 3
  the-cost-of-a-forecast: 2
  one-measurement: 2
  where-to-draw-the-line: 3
  eight-limpets: 8
