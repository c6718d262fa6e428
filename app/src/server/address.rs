//! Reads the address to listen on, binds it, and works out the URLs to print.

use anyhow::{Context, Result, anyhow};
use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, SocketAddr},
};
use tokio::net::TcpListener;

const DEFAULT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 4030);

/// Reads an address with a port, or either one alone.
pub fn parse(text: Option<&str>) -> Result<SocketAddr> {
    let Some(text) = text else { return Ok(DEFAULT) };
    let numeric = text.replace("localhost", "127.0.0.1");
    let host_alone = || Some(SocketAddr::new(numeric.parse().ok()?, DEFAULT.port()));
    let port_alone = || {
        Some(SocketAddr::new(
            DEFAULT.ip(),
            text.trim_start_matches(':').parse().ok()?,
        ))
    };
    (numeric.parse().ok().or_else(host_alone).or_else(port_alone))
        .with_context(|| format!("\"{text}\" is not an address with a port, such as {DEFAULT}"))
}

pub async fn listen(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "{address} is in use. If Muster is running already, open {}. Otherwise take another port, as with \
            `muster serve --listen {}`",
            local_url(address),
            SocketAddr::new(address.ip(), address.port().wrapping_add(1))
        ),
        ErrorKind::AddrNotAvailable => {
            anyhow!(
                "{} is not an address of this computer; 0.0.0.0 stands for them all",
                address.ip()
            )
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

/// The URL that a browser on this computer opens.
pub fn local_url(address: SocketAddr) -> String {
    let host = match address.ip() {
        IpAddr::V4(any) if any.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(any) if any.is_unspecified() => std::net::Ipv6Addr::LOCALHOST.into(),
        own => own,
    };
    format!("http://{}", SocketAddr::new(host, address.port()))
}

/// The URLs that other devices can open, if the server listens on every interface.
pub fn network_urls(address: SocketAddr) -> Vec<String> {
    if !address.ip().is_unspecified() {
        return Vec::new();
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let reachable = interfaces
        .iter()
        .map(|interface| interface.ip())
        .filter(|ip| !ip.is_loopback() && ip.is_ipv4());
    reachable.map(|ip| format!("http://{ip}:{}", address.port())).collect()
}

/// As [`network_urls`], with the server's own URL if it listens on one address of a network.
pub fn urls_for_other_devices(address: SocketAddr) -> Vec<String> {
    if address.ip().is_loopback() || address.ip().is_unspecified() {
        network_urls(address)
    } else {
        vec![local_url(address)]
    }
}
