#!/bin/sh
# Runs dist/@ENTRY@ on the Node beside it, also when called through a symbolic link.
self=$(readlink -f -- "$0") || exit
here=${self%/*}
export WEIR_NODE="$here/runtime/node"
exec "$WEIR_NODE" "$here/dist/@ENTRY@" "$@"
