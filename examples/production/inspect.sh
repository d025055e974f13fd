#!/bin/sh
# Inspects one bicycle after each station named, and prints a verdict for each.
# Its parts come from one of two batches, and nobody can tell which. One batch
# has tubes that weld badly, the other rims that will not run true.
batch=$(($(od -An -N1 -tu1 /dev/urandom) % 2))
for station; do
	case $batch:$station in
	0:weld_frame | 0:paint_frame | 0:fit_fork) echo bad ;;
	1:true_wheels | 1:mount_tyres) echo bad ;;
	*:fit_wheels | *:fit_chain | *:fit_brakes | *:pack) echo bad ;;
	*) echo good ;;
	esac
done
