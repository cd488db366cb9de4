//! Gives the Windows program its icon and its description.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    #[cfg(feature = "gui")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        resources
            .set_icon("assets/icon.ico")
            .set("ProductName", "Boxwright")
            .set("FileDescription", "Boxwright");
        if let Err(error) = resources.compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
