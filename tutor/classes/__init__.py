"""Classes, and how learners join them."""
