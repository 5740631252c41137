"""Where the standalone application starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a background job is this same program, started again

    from annotator.formats.pdf.process import SERVING_ARGUMENT

    if sys.argv[1:] == [SERVING_ARGUMENT]:  # and so is the process that reads PDFs
        from annotator.formats.pdf.serving import serve

        serve()
    else:
        from annotator.cli import main

        main()
