//! The messages between a host and its child process. Both are the same executable.

use std::io::{self, Read, Write};

use cabinet_protocol::{Ask, Fault, Reply};
use plugin_api::abi::Instance;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAX_MESSAGE_BYTES: usize = 512 << 20;

/// What the child sends.
#[derive(Serialize, Deserialize, Debug)]
pub enum Message {
    Reply(Reply),
    /// The child waits until it is sent an `Option<ByteBuf>`.
    Asked(Ask),
    /// What to report if the child dies before its next reply.
    PendingFault(Fault),
    /// A long operation is still making progress.
    Heartbeat,
}

impl Message {
    /// The objects of a drawing follow it, and any other message has none.
    pub fn send(&self, objects: &[Instance], stream: &mut impl Write) -> io::Result<()> {
        let Self::Reply(Reply::Drawn { .. }) = self else { return send(stream, self) };
        check_length(size_of_val(objects))?;
        send(stream, self)?;
        send(stream, &objects.len())?;
        stream.write_all(bytemuck::cast_slice(objects))
    }

    pub fn receive(stream: &mut impl Read) -> io::Result<Self> {
        let mut message = receive(stream)?;
        if let Self::Reply(Reply::Drawn { objects, .. }) = &mut message {
            let count: usize = receive(stream)?;
            check_length(count.saturating_mul(size_of::<Instance>()))?;
            *objects = bytemuck::zeroed_vec(count);
            stream.read_exact(bytemuck::cast_slice_mut(objects))?;
        }
        Ok(message)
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
proptest::proptest! {
    #![proptest_config(cabinet_mock::seeded(2000))]

    #[test]
    fn a_damaged_reply_is_read_or_refused_and_a_short_one_refused(kind in 0..3, at: usize, byte: u8) {
        let objects = vec![Instance::default()];
        let message = match kind {
            0 => Message::Reply(Reply::Loaded(Ok(Default::default()))),
            1 => Message::Asked(Ask::Fingerprint("level.glb".into())),
            _ => Message::Reply(Reply::Drawn { drawing: Vec::new().into(), objects: objects.clone() }),
        };
        let mut bytes = Vec::new();
        message.send(&objects, &mut bytes).unwrap();
        let at = at % bytes.len();
        assert_eq!(format!("{:?}", Message::receive(&mut &bytes[..]).unwrap()), format!("{message:?}"));
        assert!(Message::receive(&mut &bytes[..at]).is_err());
        bytes[at] = byte;
        _ = Message::receive(&mut &bytes[..]);
    }
}
