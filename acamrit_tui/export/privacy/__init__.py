"""What may leave a project. Everything that is exported goes through `gate.Gate`."""
