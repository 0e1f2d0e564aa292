"""Settings, addresses, the command line and start-up. No domain logic lives here."""

import gc

# Loading Django and the models makes millions of objects that are never freed. At Python's usual
# 700, the collector walks them all a dozen times meanwhile, which is a quarter of the loading.
gc.set_threshold(20_000)
