//! The pictures, levels and sounds. Each picture is drawn for 256, 16 and 4 colours.

move2vid::assets! {
    pub COLORS: Palette { colors256: "exact", colors16: "ega", colors4: "cga-red" }
    pub FONT: Font { from: "art/font.png", cell: (8, 8) }
    pub TITLE: Surface {
        from: "art/title256.png", from16: "art/title16.png", from4: "art/title4.png",
        palette: COLORS
    }

    pub STAND: SpriteSheet {
        from: "art/hero256.png", from16: "art/hero16.png", from4: "art/hero4.png",
        cell: (16, 16), frames: 0..2, palette: COLORS
    }
    pub RUN: SpriteSheet {
        from: "art/hero256.png", from16: "art/hero16.png", from4: "art/hero4.png",
        cell: (16, 16), frames: 2..6, palette: COLORS
    }
    pub RISE: SpriteSheet {
        from: "art/hero256.png", from16: "art/hero16.png", from4: "art/hero4.png",
        cell: (16, 16), frames: 6, palette: COLORS
    }
    pub FALL: SpriteSheet {
        from: "art/hero256.png", from16: "art/hero16.png", from4: "art/hero4.png",
        cell: (16, 16), frames: 7, palette: COLORS
    }
    pub OUT: SpriteSheet {
        from: "art/hero256.png", from16: "art/hero16.png", from4: "art/hero4.png",
        cell: (16, 16), frames: 8, palette: COLORS
    }
    pub SNAIL: SpriteSheet {
        from: "art/enemies256.png", from16: "art/enemies16.png", from4: "art/enemies4.png",
        cell: (16, 16), frames: 0..2, palette: COLORS
    }
    pub MOTH: SpriteSheet {
        from: "art/enemies256.png", from16: "art/enemies16.png", from4: "art/enemies4.png",
        cell: (16, 16), frames: 2..4, palette: COLORS
    }
    pub DRIP: SpriteSheet {
        from: "art/enemies256.png", from16: "art/enemies16.png", from4: "art/enemies4.png",
        cell: (16, 16), frames: 4..6, palette: COLORS
    }
    pub BURR: SpriteSheet {
        from: "art/enemies256.png", from16: "art/enemies16.png", from4: "art/enemies4.png",
        cell: (16, 16), frames: 6..8, palette: COLORS
    }
    pub PUFF: SpriteSheet {
        from: "art/enemies256.png", from16: "art/enemies16.png", from4: "art/enemies4.png",
        cell: (16, 16), frames: 8..11, palette: COLORS
    }
    pub SPARK: SpriteSheet {
        from: "art/spark256.png", from16: "art/spark16.png", from4: "art/spark4.png",
        cell: (8, 8), frames: 0..2, palette: COLORS
    }
    pub PAUSED: SpriteSheet {
        from: "art/paused256.png", from16: "art/paused16.png", from4: "art/paused4.png",
        palette: COLORS
    }

    pub MEADOW_TILES: TileSheet { from16: "art/meadow16.png", from4: "art/meadow4.png", palette: COLORS }
    pub MEADOW: Level { from: "levels/meadow.tmx", tiles: MEADOW_TILES }
    pub MEADOW_TUNE: Music { from: "music/meadow.mml" }
    pub CAVES_TILES: TileSheet { from16: "art/caves16.png", from4: "art/caves4.png", palette: COLORS }
    pub CAVES: Level { from: "levels/caves.tmx", tiles: CAVES_TILES }
    pub CAVES_TUNE: Music { from: "music/caves.mml" }
    pub PEAKS_TILES: TileSheet { from16: "art/peaks16.png", from4: "art/peaks4.png", palette: COLORS }
    pub PEAKS: Level { from: "levels/peaks.tmx", tiles: PEAKS_TILES }
    pub PEAKS_TUNE: Music { from: "music/peaks.mml" }
    pub TOWER_TILES: TileSheet { from16: "art/tower16.png", from4: "art/tower4.png", palette: COLORS }
    pub TOWER: Level { from: "levels/tower.tmx", tiles: TOWER_TILES }
    pub TOWER_TUNE: Music { from: "music/tower.mml" }

    pub TITLE_TUNE: Music { from: "music/title.mml" }
    pub FANFARE: Music { from: "music/fanfare.mml" }
    pub JUMP: Sound { notes: "t150 @flute v11 o5 ml g16" }
    pub SPRING: Sound { notes: "t150 @pluck o4 ml l32 c&g&>e&>c16" }
    pub STOMP: Sound { notes: "t150 @pluck o3 ml g16" }
    pub GEM: Sound { notes: "t150 @bell v12 o6 e8" }
    pub CHIME: Sound { notes: "t150 @bell o5 l16 g >c e g8" }
    pub HURT: Sound { notes: "t150 @brass o3 ml l32 b&f&d-16" }
    pub DOUSED: Sound { notes: "t150 @flute o5 l16 g e- c <a- f d4" }
}
