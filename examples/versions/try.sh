#!/bin/sh
# Stands in for installing three versions and running a test suite. The two
# incompatibilities are made up.
case $SONDE_NUMPY/$SONDE_PANDAS in 2.*/2.0 | 2.*/1.5) exit 1 ;; esac
case $SONDE_PYTHON/$SONDE_PANDAS in 3.1[23]/1.5) exit 1 ;; esac
