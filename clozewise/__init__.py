"""Settings, addresses, the command line and start-up. No domain logic lives here."""
