"""Measure the ability model on real logs, and the policy in a simulation."""

from itertools import chain

from benchmarks.learning import prediction, simulation
from benchmarks.report import arguments, report

report(chain(prediction.measure(arguments(__doc__).parse_args().data), simulation.measure()))
