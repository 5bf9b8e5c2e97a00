//! Addresses as people type them and tell them to each other.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use cabinet_driver::Failure;
use cabinet_net::DEFAULT_PORT;
use cabinet_protocol::listed;

/// A name or a number, with or without a port. Of a name's addresses, one of IPv4 comes first.
pub fn resolve(text: &str) -> Result<SocketAddr, Failure> {
    let text = text.trim();
    let found = match text.trim_matches(['[', ']']) {
        host if host.parse::<IpAddr>().is_ok() || !host.contains(':') => {
            (host, DEFAULT_PORT).to_socket_addrs()
        }
        _ => text.to_socket_addrs(),
    };
    let unusable = |cause: String| {
        let advice = format!("write one such as 192.168.1.20:{DEFAULT_PORT}");
        Failure::Usage(format!("cannot use the address {text:?}: {cause}; {advice}"))
    };
    let found = found.map_err(|error| unusable(error.to_string()))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| unusable("it names no computer".into()))
}

/// What to tell the other players, for a host that listens here.
pub fn reachable_at(listening: SocketAddr) -> String {
    if !listening.ip().is_unspecified() {
        return listening.to_string();
    }
    let own =
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
    let mut own: Vec<IpAddr> = own.filter(|ip| ip.is_ipv4() == listening.is_ipv4()).collect();
    if own.iter().any(|ip| !ip.is_loopback()) {
        own.retain(|ip| !ip.is_loopback());
    }
    listed(own.into_iter().map(|ip| SocketAddr::new(ip, listening.port()).to_string()))
}

#[test]
fn an_address_may_leave_out_its_port() {
    let typed = [" 127.0.0.1 ", "127.0.0.1:9", "::1", "[::1]", "[::1]:9"];
    let meant = ["127.0.0.1:7417", "127.0.0.1:9", "[::1]:7417", "[::1]:7417", "[::1]:9"];
    assert_eq!(typed.map(|text| resolve(text).unwrap().to_string()), meant);
    assert!(resolve("127.0.0.1:port").unwrap_err().to_string().contains("cannot use the address"));
}
