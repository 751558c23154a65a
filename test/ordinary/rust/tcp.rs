use std::io::{copy, stdout, Result, Write};
use std::net::{TcpListener, TcpStream};

fn main() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    std::thread::spawn(move || listener.accept()?.0.write_all(b"ok\n"));
    copy(&mut TcpStream::connect(address)?, &mut stdout())?;
    Ok(())
}
