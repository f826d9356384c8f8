"""«Imprimir». Only this package loads QtPdf and QtPrintSupport, which are slow to start."""
