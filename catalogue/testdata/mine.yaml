attributes:
  weight: [light, heavy]
  screen: [small, large]
  price: [under 1000, 1000 or more]
preferences:
  weight:
    - order: [light, heavy]
  screen:
    - {when: {weight: light}, order: [small, large]}
    - {when: {weight: heavy}, order: [large, small]}
  price:
    - order: [under 1000, 1000 or more]
