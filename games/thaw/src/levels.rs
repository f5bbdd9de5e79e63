//! The walls of ice. `a` to `e` melt at a touch, `f` cracks into `g` first, and `h` is stone.

pub const COLUMNS: usize = 14;
pub const ROWS: usize = 10;

pub static LEVELS: [[[u8; COLUMNS]; ROWS]; 8] = [
    // Frost
    [
        *b"..............",
        *b"..............",
        *b".aaaaaaaaaaaa.",
        *b".bbbbbbbbbbbb.",
        *b".cccccccccccc.",
        *b".dddddddddddd.",
        *b".eeeeeeeeeeee.",
        *b"..............",
        *b"..............",
        *b"..............",
    ],
    // Icicles
    [
        *b"ffffffffffffff",
        *b"aaaaaaaaaaaaaa",
        *b"bbb.bbb.bb.bbb",
        *b"ccc.ccc.cc.cc.",
        *b".d..ddd.d..dd.",
        *b".e...e..e..e..",
        *b".a...a.....a..",
        *b".....b.....b..",
        *b".....c........",
        *b"..............",
    ],
    // Igloo
    [
        *b"..............",
        *b".....aaaa.....",
        *b"...aabbbbaa...",
        *b"..abbccccbba..",
        *b".abbccddccbba.",
        *b".abccffffccba.",
        *b"abbcf....fcbba",
        *b"abccf....fccba",
        *b"hhccf....fcchh",
        *b"..............",
    ],
    // Firs
    [
        *b"...e......e...",
        *b"...c......c...",
        *b"..ccc....ccc..",
        *b"..bdb....bdb..",
        *b".ccccc..ccccc.",
        *b".bbdbb..bbdbb.",
        *b"cccccccccccccc",
        *b"...h......h...",
        *b"...h......h...",
        *b".ffff.ff.ffff.",
    ],
    // Crystal
    [
        *b"..a...ff...a..",
        *b"...b..aa..b...",
        *b".d..c.bb.c..d.",
        *b"..d..cffc..d..",
        *b"fabccfeefccbaf",
        *b"fabccfeefccbaf",
        *b"..d..cffc..d..",
        *b".d..c.bb.c..d.",
        *b"...b..aa..b...",
        *b"..a...ff...a..",
    ],
    // Floes
    [
        *b"aaaa..bbbb..cc",
        *b"ffff..ffff..ff",
        *b"..............",
        *b"..dddd..eeee..",
        *b"..hffh..hffh..",
        *b"..............",
        *b"cc..aaaa..bbbb",
        *b"ff..ffff..ffff",
        *b"..............",
        *b".hh...hh...hh.",
    ],
    // Snowman
    [
        *b".....dddd.....",
        *b"....dddddd....",
        *b".....ffff.....",
        *b".e..fhffhf..e.",
        *b"..e.ffeeff.e..",
        *b"...eaaaaaae...",
        *b"...aaabbaaa...",
        *b"..aaaaaaaaaa..",
        *b"..aaaabbaaaa..",
        *b"...ffffffff...",
    ],
    // Glacier
    [
        *b"ffffffffffffff",
        *b"faaaaaaaaaaaaf",
        *b"fbhbbbhhbbbhbf",
        *b"fchcccccccchcf",
        *b"fdhddeeeeddhdf",
        *b"fchcccccccchcf",
        *b"fbhhhbbbbhhhbf",
        *b"faaaaaaaaaaaaf",
        *b"ffffffffffffff",
        *b"h..h..hh..h..h",
    ],
];
