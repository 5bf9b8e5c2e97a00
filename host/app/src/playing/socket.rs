//! The UDP socket of a network game, and the thread that reads it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cabinet_driver::{Failure, Role};
use cabinet_native::SystemClock;
use cabinet_net::{Link, MAX_DATAGRAM_BYTES};

use super::address::resolve;

const READ_TIMEOUT: Duration = Duration::from_millis(25);

/// Also returns the host's address, and a thread that frees the port once the link is dropped.
pub fn open(role: &Role) -> Result<(Arc<Link>, SocketAddr, JoinHandle<()>), Failure> {
    let (Role::Host(typed) | Role::Guest(typed)) = role;
    let (host, is_host) = (resolve(typed)?, matches!(role, Role::Host(_)));
    let own = match host.ip() {
        _ if is_host => host,
        IpAddr::V4(ip) if ip.is_loopback() => (Ipv4Addr::LOCALHOST, 0).into(),
        IpAddr::V6(ip) if ip.is_loopback() => (ip, 0).into(),
        IpAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, 0).into(),
        IpAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, 0).into(),
    };
    let listen = || -> io::Result<_> {
        let socket = Arc::new(UdpSocket::bind(own)?);
        socket.set_read_timeout(Some(READ_TIMEOUT))?;
        let (address, sender) = (if is_host { socket.local_addr()? } else { host }, socket.clone());
        let send_to = Box::new(move |to, bytes: &[u8]| _ = sender.send_to(bytes, to));
        let link = Arc::new(Link::new(&SystemClock, send_to));
        let (reader, weak) = (thread::Builder::new().name("network".into()), Arc::downgrade(&link));
        let knocker = UdpSocket::bind((own.ip(), 0)).and_then(|it| it.connect(host).map(|()| it));
        let knocker = knocker.ok().filter(|it| !is_host && it.set_nonblocking(true).is_ok());
        Ok((link, address, reader.spawn(move || read(&socket, knocker.as_ref(), &weak))?))
    };
    listen().map_err(|error| Failure::Usage(format!("cannot listen on {own}: {error}")))
}

fn read(socket: &UdpSocket, knocker: Option<&UdpSocket>, link: &Weak<Link>) {
    let mut buffer = vec![0; MAX_DATAGRAM_BYTES];
    loop {
        let received = socket.recv_from(&mut buffer);
        let Some(link) = link.upgrade() else { return };
        // Besides the time-out, Windows reports here that an earlier packet found no listener.
        if let Ok((length, source)) = received {
            link.on_datagram(source, &buffer[..length]);
        }
        link.ping();
        if link.misses_host() && knocker.is_some_and(is_refused) {
            link.on_refusal();
        }
    }
}

/// Knocks at the host's port. Only a connected socket is told that an earlier knock was refused.
fn is_refused(knocker: &UdpSocket) -> bool {
    use io::ErrorKind::{ConnectionRefused, ConnectionReset};
    let errors = [knocker.recv(&mut [0]).err(), knocker.send(&[0]).err()];
    errors.iter().flatten().any(|error| matches!(error.kind(), ConnectionRefused | ConnectionReset))
}
