attributes:
  main: [fish, steak, risotto]
  wine: [red, white, water]
  dessert: [sorbet, cheese]
preferences:
  main:
    - order: [fish, steak, risotto]
  wine:
    - {when: {main: fish}, order: [white, water, red]}
    - {when: {main: steak}, order: [red, white, water]}
    - {when: {main: risotto}, order: [white, red, water]}
  dessert:
    - {when: {wine: red}, order: [cheese, sorbet]}
    - {when: {wine: white}, order: [sorbet, cheese]}
    - {when: {wine: water}, order: [sorbet, cheese]}
