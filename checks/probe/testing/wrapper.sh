#!/bin/sh
# Prints its first argument, then starts the command in the others.
printf "$1"
shift
exec "$@"
