//! Addresses as people type them and tell them to each other.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crate::Error;

pub const DEFAULT_PORT: u16 = 7417;

/// A name or a number, with or without a port. Of a name's addresses, one of IPv4 comes first.
pub fn resolve(text: &str) -> Result<SocketAddr, Error> {
    let text = text.trim();
    let found = match text.trim_matches(['[', ']']) {
        host if host.parse::<IpAddr>().is_ok() || !host.contains(':') => {
            (host, DEFAULT_PORT).to_socket_addrs()
        }
        _ => text.to_socket_addrs(),
    };
    let unusable = |cause: String| Error::Address(text.into(), cause);
    let found = found.map_err(|error| unusable(error.to_string()))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| unusable("it names no computer".into()))
}

/// What to tell the other players, for a host that listens here.
pub fn reachable_at(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let own =
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
    let mut own: Vec<IpAddr> = own.filter(|ip| ip.is_ipv4() == listening.is_ipv4()).collect();
    if own.iter().any(|ip| !ip.is_loopback()) {
        own.retain(|ip| !ip.is_loopback());
    }
    own.into_iter().map(|ip| SocketAddr::new(ip, listening.port())).collect()
}

#[test]
fn an_address_may_leave_out_its_port() {
    let typed = [" 127.0.0.1 ", "127.0.0.1:9", "::1", "[::1]", "[::1]:9"];
    let meant = ["127.0.0.1:7417", "127.0.0.1:9", "[::1]:7417", "[::1]:7417", "[::1]:9"];
    assert_eq!(typed.map(|text| resolve(text).unwrap().to_string()), meant);
    assert!(matches!(resolve("127.0.0.1:port"), Err(Error::Address(..))));
}
