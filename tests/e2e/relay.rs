//! A bad network on loopback. Guests join the relay, and it stands for each of them to the rest.

use std::collections::HashMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use plugin_api::Rng;

/// Each way, so a ping takes twice this.
const DELAY: Duration = Duration::from_millis(100);
const JITTER_MS: u64 = 20;
const LOSS: f32 = 0.05;
/// So many packets also bring a damaged copy, a copy that is cut short, and noise.
const LITTER: f32 = 0.02;

pub struct Relay {
    pub address: String,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
    /// It stays open, so that a silent relay refuses nothing.
    _front: Arc<UdpSocket>,
}

fn socket() -> Arc<UdpSocket> {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket.into()
}

impl Relay {
    /// With `walled`, guests cannot reach each other, as behind strict routers.
    pub fn to(host: &str, walled: bool) -> Self {
        let (front, stop) = (socket(), Arc::new(AtomicBool::new(false)));
        let (host, address, stopped) =
            (host.parse().unwrap(), front.local_addr().unwrap().to_string(), stop.clone());
        Self {
            address,
            stop,
            _front: front.clone(),
            thread: Some(thread::spawn(move || pass(&front, host, walled, &stopped))),
        }
    }

    pub fn fall_silent(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

fn pass(front: &Arc<UdpSocket>, host: SocketAddr, walled: bool, stop: &AtomicBool) {
    let (mut rng, mut buffer) = (Rng::new(1), [0; 1 << 16]);
    let mut stand_ins: HashMap<SocketAddr, Arc<UdpSocket>> = HashMap::new();
    let mut on_the_way: Vec<(Instant, Arc<UdpSocket>, SocketAddr, Vec<u8>)> = Vec::new();
    while !stop.load(Ordering::Relaxed) {
        let mut arrived = Vec::new();
        while let Ok((length, guest)) = front.recv_from(&mut buffer) {
            arrived.push((
                stand_ins.entry(guest).or_insert_with(socket).clone(),
                host,
                buffer[..length].to_vec(),
            ));
        }
        for (guest, stand_in) in &stand_ins {
            while let Ok((length, source)) = stand_in.recv_from(&mut buffer) {
                arrived.extend(
                    (source == host || !walled)
                        .then(|| (front.clone(), *guest, buffer[..length].to_vec())),
                );
            }
        }
        for (from, to, bytes) in arrived {
            let mut copies = if rng.chance(LOSS) { vec![] } else { vec![bytes.clone()] };
            if rng.chance(LITTER) {
                let (mut damaged, at) = (bytes.clone(), rng.range(0..bytes.len()));
                damaged[at] ^= rng.range(1..=255_u8);
                copies.extend([
                    damaged,
                    bytes[..at].to_vec(),
                    bytes.iter().map(|_| rng.range(0..=255)).collect(),
                ]);
            }
            let due = Instant::now() + DELAY + Duration::from_millis(rng.range(0..=JITTER_MS));
            on_the_way.extend(copies.into_iter().map(|bytes| (due, from.clone(), to, bytes)));
        }
        for (_, from, to, bytes) in on_the_way.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            let _ = from.send_to(&bytes, to);
        }
        thread::sleep(Duration::from_millis(3));
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.fall_silent();
        self.thread.take().map(JoinHandle::join);
    }
}
