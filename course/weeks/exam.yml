# None of these is on a week's sheet. They are public, so add some of your own with --bank.
title: Bayesian learning, sample exam
instructions: You have two hours. Answer every question. You may use a calculator, but no notes.
problems:
  the-missing-rate: 3
  fitting-a-bell: 3
  earning-back-trust: 4
  at-the-repair-shop: 8
  after-the-storm: 8
  two-clerks-keep-score: 8
  a-stray-bag-of-post: 8
  a-trial-pit: 8
