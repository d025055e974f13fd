attributes:
  main: [fish, steak, risotto]
  wine: [red, white, water]
  dessert: [sorbet, cheese]
