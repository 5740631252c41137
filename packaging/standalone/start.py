"""Where the standalone application starts."""

import multiprocessing

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a background job is this same program, started again

    from annotator.cli import main

    main()
