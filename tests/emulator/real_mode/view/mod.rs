//! VIEW and VIDINFO.
