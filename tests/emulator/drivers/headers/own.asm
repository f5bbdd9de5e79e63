%define HEAD_TRACKER
%include "nonreentrant.inc"
%include "nod.inc"
