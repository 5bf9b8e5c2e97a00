//! What a host and its runner say to each other. Both are the same executable.

use std::io::{self, Read, Write};
use std::time::Duration;

use abi_stable::std_types::RVec;
use plugin_api::abi::{Input, Instance};
use plugin_api::wire::{Description, Keepsakes, Question, Reset, Setup, Sound, Status, View};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Fault, TickTime, Unfit};

const MAX_MESSAGE_BYTES: usize = 512 << 20;

/// A batch is a list of these. The runner replies to each as it ends, so that the host knows which
/// one a crash came in, and then says `Done`.
#[derive(Serialize, Deserialize, Debug)]
pub enum Op {
    Start(Setup),
    Restore(ByteBuf),
    RollBack(ByteBuf),
    Carry(ByteBuf),
    /// One tick, with these inputs or else the autopilot's. It does nothing once the game is over.
    Step {
        inputs: Option<ByteBuf>,
        hash: bool,
    },
    /// Asks the autopilot for one player's input.
    Pilot(u32),
    Save,
    Draw(View),
    /// Reports the present state's colliders.
    Outline,
    Close,
}

#[derive(Serialize, Deserialize, Debug)]
pub enum Reply {
    Loaded(Result<Description, Unfit>),
    /// To `Start`, `Restore`, `RollBack` and `Carry`. The last also gives the build's own state at tick 0.
    Ready {
        status: Status,
        resets: Vec<Reset>,
        fresh: ByteBuf,
    },
    /// The autopilot's inputs, before they are used. There are none if the game has no autopilot.
    Piloted(Option<ByteBuf>),
    Stepped {
        status: Status,
        sounds: Vec<Sound>,
        keepsakes: Keepsakes,
        hash: Option<u64>,
        took: TickTime,
    },
    Saved {
        state: ByteBuf,
        took: Duration,
    },
    Drawn {
        drawing: ByteBuf,
        /// They follow the message as they lie in memory, which saves copying them twice.
        #[serde(skip)]
        objects: RVec<Instance>,
    },
    Outlined(ByteBuf),
    /// The runner waits until it is sent an `Option<ByteBuf>`.
    Asked(Question),
    /// What to report if the runner dies before its next reply.
    LastWords(Fault),
    /// A long operation is still making progress.
    Alive,
    Failed(Fault),
    Done,
}

impl Reply {
    pub fn send(&self, stream: &mut impl Write) -> io::Result<()> {
        let Self::Drawn { objects, .. } = self else { return send(stream, self) };
        check_length(size_of_val(objects.as_slice()))?;
        send(stream, self)?;
        send(stream, &objects.len())?;
        stream.write_all(bytemuck::cast_slice(objects))
    }

    pub fn receive(stream: &mut impl Read) -> io::Result<Self> {
        let mut reply = receive(stream)?;
        if let Self::Drawn { objects, .. } = &mut reply {
            let count: usize = receive(stream)?;
            check_length(count.saturating_mul(size_of::<Instance>()))?;
            *objects = bytemuck::zeroed_vec(count).into();
            stream.read_exact(bytemuck::cast_slice_mut(objects))?;
        }
        Ok(reply)
    }
}

pub fn pack(inputs: &[Input]) -> ByteBuf {
    ByteBuf::from(bytemuck::cast_slice(inputs))
}

/// Bytes from a message may lie at any address, so they are copied.
pub fn unpack<T: bytemuck::Pod>(bytes: &[u8]) -> Vec<T> {
    bytemuck::pod_collect_to_vec(bytes)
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
        return Err(io::Error::other(format!(
            "a frame is over the limit of {} MB",
            MAX_MESSAGE_BYTES >> 20
        )));
    }
    Ok(length)
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn a_damaged_reply_is_read_or_refused_and_a_short_one_refused(kind in 0..3, at: usize, byte: u8) {
        let reply = match kind {
            0 => Reply::Loaded(Ok(Description { id: "game".into(), ..Description::default() })),
            1 => Reply::Asked(Question::Text("level.txt".into())),
            _ => Reply::Drawn { drawing: pack(&[]), objects: vec![Instance::default()].into() },
        };
        let mut bytes = Vec::new();
        reply.send(&mut bytes).unwrap();
        let at = at % bytes.len();
        assert_eq!(format!("{:?}", Reply::receive(&mut &bytes[..]).unwrap()), format!("{reply:?}"));
        assert!(Reply::receive(&mut &bytes[..at]).is_err());
        bytes[at] = byte;
        _ = Reply::receive(&mut &bytes[..]);
    }
}
