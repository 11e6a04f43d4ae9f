"""The bundle's entry point. Its child processes start here too."""

import multiprocessing

from lexapp.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    main()
