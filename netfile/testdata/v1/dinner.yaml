attributes:
  main: [fish, steak]
  wine: [red, white, none]
  terrace: ["yes", "no"]
preferences:
  main:
    - order: [fish, steak]
  wine:
    - {when: {main: fish}, order: [white, red, none]}
    - {when: {main: steak, terrace: "no"}, order: [red, [white, none]]}
