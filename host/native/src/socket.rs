//! The messages between a host and its child process. Both are the same executable.

use std::io::{self, Read, Write};
use std::ops::Range;

use cabinet_protocol::{Ask, Fault, Reply};
use plugin_api::abi::Instance;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::shared::{ROOM, SharedObjects};

const MAX_MESSAGE_BYTES: usize = 512 << 20;
/// Objects are sent so many at a time, so that the host reads some while the next are written.
pub const PIECE: usize = ROOM.div_ceil(4);

/// What the child sends.
#[derive(Serialize, Deserialize, Debug)]
pub enum Message {
    Reply(Reply),
    /// Where some of the next drawing's objects are in the shared memory, and how many it has in all.
    /// If they reach its end, the child waits until it is sent `()`.
    Objects(Range<usize>, usize),
    /// The child waits until it is sent an `Option<ByteBuf>`.
    Asked(Ask),
    /// What to report if the child dies before its next reply.
    PendingFault(Fault),
    /// A long operation is still making progress.
    Heartbeat,
}

/// Sends a drawing's objects, ahead of its reply. `used` is how much of the shared memory the host
/// may not have read yet. It has read it all before it sends a batch.
pub fn send_objects(
    mut objects: &[Instance],
    (shared, used): (&SharedObjects, &mut usize),
    mut send: impl FnMut(Message),
    mut await_reading: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    check_length(size_of_val(objects))?;
    let total = objects.len();
    while !objects.is_empty() {
        let range = shared.write(*used, &objects[..objects.len().min(PIECE)]);
        (objects, *used) = (&objects[range.len()..], range.end % ROOM);
        send(Message::Objects(range, total));
        if *used == 0 {
            await_reading()?;
        }
    }
    Ok(())
}

/// The child's next message. A drawing comes with the objects that were sent ahead of it.
pub fn receive_whole(
    from_child: &mut impl Read,
    to_child: &mut impl Write,
    shared: &SharedObjects,
    gathered: &mut Vec<Instance>,
) -> io::Result<Message> {
    loop {
        match receive(from_child)? {
            Message::Objects(range, total) => {
                let most = total.max(gathered.len().saturating_add(range.len()));
                check_length(most.saturating_mul(size_of::<Instance>()))?;
                gathered.reserve_exact(most - gathered.len());
                let is_awaited = range.end == ROOM;
                shared.read(range, gathered)?;
                if is_awaited {
                    send(to_child, &())?;
                }
            }
            Message::Reply(Reply::Drawn { drawing, .. }) => {
                let objects = std::mem::take(gathered);
                return Ok(Message::Reply(Reply::Drawn { drawing, objects }));
            }
            message => return Ok(message),
        }
    }
}

pub fn send(stream: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = vec![0; 4];
    rmp_serde::encode::write(&mut bytes, message).map_err(io::Error::other)?;
    let length = check_length(bytes.len() - 4)? as u32;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    stream.write_all(&bytes)
}

pub fn receive<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let mut bytes = vec![0; check_length(u32::from_le_bytes(length) as usize)?];
    stream.read_exact(&mut bytes)?;
    rmp_serde::from_slice(&bytes).map_err(io::Error::other)
}

fn check_length(length: usize) -> io::Result<usize> {
    if length > MAX_MESSAGE_BYTES {
        let megabytes = MAX_MESSAGE_BYTES >> 20;
        return Err(io::Error::other(format!("a frame is over the limit of {megabytes} MB")));
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform;

    fn drawn() -> Message {
        Message::Reply(Reply::Drawn { drawing: Vec::new().into(), objects: Vec::new() })
    }

    #[test]
    fn drawings_of_any_size_cross_whole_and_in_order() {
        let file = platform::shareable_file().unwrap();
        let host = SharedObjects::create(file.file()).unwrap();
        let child = SharedObjects::open(file.path()).unwrap();
        drop(file);
        let (mut from_child, mut to_host) = io::pipe().unwrap();
        let (mut from_host, mut to_child) = io::pipe().unwrap();
        let sizes = [0, 1, ROOM - 1, PIECE, PIECE + 1, 3, ROOM, 0, 2 * ROOM + 5];
        let drawing = |size| {
            Vec::from_iter(
                (0..size).map(|n| Instance { look: (size + n) as u32, ..Instance::default() }),
            )
        };
        std::thread::spawn(move || {
            let mut used = 0;
            for size in sizes {
                let tell = |message| send(&mut to_host, &message).unwrap();
                send_objects(&drawing(size), (&child, &mut used), tell, || receive(&mut from_host))
                    .unwrap();
                send(&mut to_host, &drawn()).unwrap();
            }
        });
        for size in sizes {
            let message = receive_whole(&mut from_child, &mut to_child, &host, &mut Vec::new());
            let Ok(Message::Reply(Reply::Drawn { objects, .. })) = message else { panic!() };
            assert!(objects == drawing(size), "{size}");
        }
    }

    proptest::proptest! {
        #![proptest_config(cabinet_mock::seeded(2000))]

        #[test]
        fn a_damaged_reply_is_read_or_refused_and_a_short_one_refused(kind in 0..3, at: usize, byte: u8) {
            let shared = SharedObjects::create(platform::shareable_file().unwrap().file()).unwrap();
            let read = |bytes: &[u8]| receive_whole(&mut &*bytes, &mut io::sink(), &shared, &mut Vec::new());
            let (mut bytes, message) = (Vec::new(), match kind {
                0 => Message::Reply(Reply::Loaded(Ok(Default::default()))),
                1 => Message::Asked(Ask::Fingerprint("level.glb".into())),
                _ => Message::Reply(Reply::Drawn { drawing: Vec::new().into(), objects: vec![Instance::default()] }),
            });
            if kind == 2 {
                send(&mut bytes, &Message::Objects(300..301, 1)).unwrap();
            }
            send(&mut bytes, &message).unwrap();
            let at = at % bytes.len();
            assert_eq!(format!("{:?}", read(&bytes).unwrap()), format!("{message:?}"));
            assert!(read(&bytes[..at]).is_err());
            bytes[at] = byte;
            _ = read(&bytes);
        }
    }
}
