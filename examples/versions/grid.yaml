# Each axis runs towards failure.
python: [3.9, 3.10, 3.11, 3.12, 3.13]
numpy: [1.24, 1.25, 1.26, 2.0, 2.1, 2.2]
pandas: [2.2, 2.1, 2.0, 1.5]
