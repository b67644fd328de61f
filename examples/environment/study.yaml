name: my-environment
plugins: [build/libmy-environment.so]
environments: [my-environment]
learners: [perceptron, barto-sutton, run-and-twiddle, oracle, random]
