"""Language profiles, bundled models, the sample project and translations."""
