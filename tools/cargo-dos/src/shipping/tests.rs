//! Images are checked by fsck.fat and read by mtools, which share no code with what made them.

use std::process::Command;

use tempfile::{TempDir, tempdir};

use super::*;

fn contents<S: AsRef<str>>(files: impl IntoIterator<Item = (S, usize)>) -> Contents {
    let item = |(path, length): (S, usize)| {
        let bytes = (0..length).map(|at| (at % 251) as u8).collect();
        (path.as_ref().into(), Item { source: path.as_ref().into(), bytes })
    };
    Contents(files.into_iter().map(item).collect())
}

fn numbered(folder: &str, count: usize) -> impl Iterator<Item = (String, usize)> {
    (0..count).map(move |number| (format!("{folder}F{number:03}.DAT"), 1))
}

struct Disk(TempDir);

impl Disk {
    fn of(image: &[u8]) -> Self {
        let disk = Self(tempdir().unwrap());
        fs::write(disk.path(), image).unwrap();
        disk
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("a.img")
    }

    /// Runs a command whose words are divided by spaces.
    fn run(&self, line: &str) -> Vec<u8> {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        let output = command.args(words).current_dir(&self.0).output().expect(line);
        assert!(output.status.success(), "{line}: {output:?}");
        output.stdout
    }

    fn put(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
        self.run(&format!("mcopy -o -i a.img {name} ::"));
    }

    fn read(&self, path: &str) -> Vec<u8> {
        self.run(&format!("mtype -i a.img ::{}", path.replace('\\', "/")))
    }

    fn check(&self, contents: &Contents) {
        let report = String::from_utf8(self.run("fsck.fat -n a.img")).unwrap();
        assert_eq!(report.lines().count(), 2, "{report}");
        for (path, item) in contents.0.iter().filter(|(path, _)| !path.contains("F0")) {
            assert!(self.read(path) == item.bytes, "{path}");
        }
    }
}

fn error<T>(result: Result<T>) -> String {
    format!("{:#}", result.err().expect("it should fail"))
}

#[test]
fn every_size_has_the_geometry_that_mformat_gives_it() {
    let files = [("GAME.EXE", 70_000), ("A\\B\\{$}&'%.~#", 1025), ("EMPTY", 0), ("GAME", 5)];
    // With its own two entries, this folder ends exactly at the end of a cluster.
    let contents = contents(numbered("MAPS\\", 30).chain(files.map(|it| (it.0.into(), it.1))));
    for size in [Size::K360, Size::K720, Size::K1200, Size::K1440] {
        let floppy = Floppy::new(size, "GAME", &contents).unwrap();
        let disk = Disk::of(&floppy.image);
        disk.check(&contents);
        disk.run(&format!("mformat -C -f {} -i b.img ::", size.bytes() / 1024));
        let theirs = fs::read(disk.0.path().join("b.img")).unwrap();
        assert_eq!((floppy.image.len(), &floppy.image[11..28]), (theirs.len(), &theirs[11..28]));
        let listing = String::from_utf8(disk.run("mdir -i a.img ::")).unwrap().replace(' ', "");
        assert!(listing.contains(&format!("\n{}bytesfree", floppy.free_bytes)), "{listing}");
        assert!(listing.contains("GAMEEXE700001980-01-0112:00\n"), "{listing}");
    }
}

#[test]
fn a_disk_can_be_filled_to_the_last_byte_and_the_last_name() {
    let full = contents(numbered("", 110).chain([("LAST".into(), (354 - 110) * 1024)]));
    let floppy = Floppy::new(Size::K360, "FULL", &full).unwrap();
    assert_eq!(floppy.free_bytes, 0);
    Disk::of(&floppy.image).check(&full);
}

#[test]
fn an_empty_folder_is_on_the_floppy_and_in_the_zip() {
    let source = tempdir().unwrap();
    fs::create_dir_all(source.path().join("saves/slots")).unwrap();
    let data = crate::data::list(&[source.path().join("saves")]).unwrap();
    let contents = Contents::of(&[], &data).unwrap();
    let floppy = Floppy::new(Size::K360, "GAME", &contents).unwrap();
    assert_eq!(floppy.free_bytes, 362_496 - 2 * 1024);
    let disk = Disk::of(&floppy.image);
    disk.run("fsck.fat -n a.img");
    assert_eq!(disk.run("mdir -/ -b -i a.img ::"), b"::/SAVES/\n::/SAVES/SLOTS/\n");

    fs::write(disk.0.path().join("a.zip"), zip::write(&contents, "dosbox.conf", "").unwrap())
        .unwrap();
    disk.run("unzip a.zip");
    assert!(disk.0.path().join("SAVES/SLOTS").is_dir());
}

#[test]
fn a_disk_that_is_too_small_names_the_smallest_that_fits() {
    for (bytes, advice) in [
        (730_112, "`--size 720K`"),
        (730_113, "`--size 1.2M`"),
        (1_457_664, "`--size 1.44M`"),
        (1_457_665, "no floppy disk"),
    ] {
        let message = error(Floppy::new(Size::K360, "X", &contents([("BIG.DAT", bytes)])));
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn what_does_not_fit_is_named() {
    let large = contents([("BIG.DAT", 300_000), ("A\\SMALL.DAT", 61_441)]);
    let message = error(Floppy::new(Size::K360, "X", &large));
    let expected = "take 363520 bytes in clusters of 1024, and this 360K disk has 362496 free: 1024 \
                    too few. They fit with `--size 720K`. \
                    The largest first:\n     300000 BIG.DAT\n      61441 A\\SMALL.DAT";
    assert!(message.ends_with(expected), "{message}");
    let message = error(Floppy::new(Size::K720, "X", &contents(numbered("", 112))));
    assert!(
        message.contains("room for 111 names, not 112") && message.ends_with("F111.DAT"),
        "{message}"
    );
}

#[test]
fn names_that_collide_or_are_devices_are_refused() {
    let folder = tempdir().unwrap();
    let [one, two] = ["one", "two"].map(|name| folder.path().join(name));
    [&one, &two].map(|path| fs::write(path, "")).into_iter().for_each(Result::unwrap);
    for (first, second) in [("A.EXE", "A.EXE"), ("ART", "ART\\A"), ("ART\\A", "ART")] {
        let mut contents = Contents::default();
        contents.add(first, &one).unwrap();
        let message = error(contents.add(second, &two));
        assert!(message.contains("two and ") && message.contains("one both need"), "{message}");
    }
    for name in ["CON.EXE", ".EXE"] {
        assert!(error(Contents::default().add(name, &one)).contains("one needs an 8.3 name"));
    }
}

#[test]
fn a_boot_disk_is_copied_and_starts_the_program() {
    let original = Disk::of(&[]);
    original.run("mformat -C -f 720 -i a.img ::");
    let game = contents([("100%.EXE", 9000), ("DATA\\A", 1)]);
    let booting = |contents| Floppy::booting(&original.path(), "100%.EXE", contents);
    assert!(error(booting(&game)).ends_with("it has no COMMAND.COM"));
    for (name, text) in
        [("COMMAND.COM", "shell"), ("Their-long-name.txt", "x"), ("FDAUTO.BAT", "SETUP")]
    {
        original.put(name, text);
    }
    original.put("AUTOEXEC.BAT", &"SETUP\r\n".repeat(400));
    let before = fs::read(original.path()).unwrap();

    let floppy = booting(&game).unwrap();
    let disk = Disk::of(&floppy.image);
    disk.check(&game);
    assert_eq!((floppy.size, &floppy.image[..512]), (Size::K720, &before[..512]));
    assert_eq!(
        [disk.read("AUTOEXEC.BAT"), disk.read("FDAUTO.BAT")],
        [b"ECHO OFF\r\n.\\100%%.EXE\r\n"; 2]
    );
    assert_eq!(disk.read("Their-long-name.txt"), b"x");

    let shell = contents([("COMMAND.COM", 1)]);
    assert!(error(booting(&shell)).contains("it needs its own COMMAND.COM"));
    let path = original.path();
    assert!(error(save(&path, &floppy.image, [path.as_path()])).contains("is an input"));
    assert!(fs::read(&path).unwrap() == before);

    // Before DOS 4, code follows the geometry.
    let mut old = before;
    old[0x1E..0x3E].fill(0x90);
    assert_eq!(
        Floppy::booting(&Disk::of(&old).path(), "A.EXE", &game).unwrap().image[..512],
        old[..512]
    );
    assert!(
        error(Floppy::booting(&Disk::of(&[0; 99]).path(), "A", &game)).contains("has 99 bytes")
    );
    let blank = Disk::of(&vec![0xF6; Size::K360.bytes()]);
    assert!(error(Floppy::booting(&blank.path(), "A", &game)).contains("as a DOS boot disk"));
}

#[test]
fn a_boot_disk_s_config_sys_asks_nothing() {
    for (theirs, ours) in [
        ("files=20\nDEVICE?=A.SYS\r\n?DEVICE=B.SYS\r\n\x1Ajunk", "files=20\r\n"),
        (
            "shell = a:\\command.com a:\\ /e:512/D /K setup /x",
            "SHELL=a:\\command.com a:\\ /e:512 /P\r\n",
        ),
        ("[Menu]\r\nmenuitem=A\r\n[A]\r\nDEVICE=A.SYS\r\n", ""),
        (
            "MENU 1 - English\r\n1?SET L=EN\r\n12?SHELL=\\BIN\\COMMAND.COM /P=\\X.BAT",
            "SHELL=\\BIN\\COMMAND.COM /P\r\n",
        ),
    ] {
        assert_eq!(String::from_utf8(boot::unattended(theirs.as_bytes()).0).unwrap(), ours);
    }
}
