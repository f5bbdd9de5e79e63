%define POINTER
%include "reentrant.inc"
%include "nod.inc"
