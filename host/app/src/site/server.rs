//! Serves a site to this computer's own browser.

use std::fs::File;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::Path;
use std::thread;

use cabinet_driver::Failure;
use tiny_http::{HTTPVersion, Header, Method, Response, ResponseBox};

use super::names::{HASHED, INDEX, is_hashed};
use crate::{licences, output};

/// A browser keeps saves by the address, so it is the same each time if it can be.
const USUAL_PORT: u16 = 8417;

pub struct Server(tiny_http::Server);

impl Server {
    pub fn open(port: Option<u16>) -> Result<Self, Failure> {
        let listen = |port| tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
        let port = port.unwrap_or(USUAL_PORT);
        server
            .map(Self)
            .map_err(|error| Failure::Usage(format!("cannot listen on port {port}: {error}")))
    }

    /// It goes on until the program is ended.
    pub fn serve(&self, folder: &Path) {
        output::print(format_args!(
            "Open http://{}/ in a browser. Ctrl-C ends it.",
            self.0.server_addr()
        ));
        for request in self.0.incoming_requests() {
            let found = file_for(request.url())
                .and_then(|it| Some((File::open(folder.join(it.0)).ok()?, it.1)));
            let mut response = match found {
                Some((file, kind)) => {
                    let mut response = Response::from_file(file).boxed();
                    Header::from_bytes("Content-Type", kind)
                        .into_iter()
                        .for_each(|it| response.add_header(it));
                    response
                }
                None => Response::empty(404).boxed(),
            };
            Header::from_bytes("Cache-Control", "no-cache")
                .into_iter()
                .for_each(|it| response.add_header(it));
            // tiny_http can leave a connection waiting for a thread that another has kept. A browser
            // closes each after an answer in HTTP 1.0.
            let (is_head, writer) = (*request.method() == Method::Head, request.into_writer());
            thread::spawn(move || send(response, writer, is_head));
        }
    }
}

fn send(response: ResponseBox, mut writer: impl Write, is_head: bool) -> io::Result<()> {
    response.raw_print(&mut writer, HTTPVersion(1, 0), &[], is_head, None)?;
    writer.flush()
}

/// The path and the type of what is asked for, if an export writes such a file.
fn file_for(url: &str) -> Option<(&str, &'static str)> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let is_plain =
        |name: &str| name.chars().all(|it| it.is_ascii_alphanumeric() || "-.".contains(it));
    match path.split_once('/') {
        None if ["", INDEX].contains(&path) => Some((INDEX, "text/html")),
        None if path == licences::FILE => Some((path, "text/plain; charset=utf-8")),
        Some((HASHED, name)) if is_plain(name) && is_hashed(name) => {
            Some((path, "application/octet-stream"))
        }
        _ => None,
    }
}

#[test]
fn only_an_exports_own_files_are_served() {
    assert_eq!(file_for("/?game=racer").unwrap().0, INDEX);
    assert!(file_for("/files/host-0123456789abcdef.wasm").is_some());
    for other in
        ["/Cargo.toml", "/../index.html", "/files/../../a-0123456789abcdef.png", "/files/notes.txt"]
    {
        assert_eq!(file_for(other), None, "{other}");
    }
}
