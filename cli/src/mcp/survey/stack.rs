//! A repository's language and main libraries, from the manifests at its root.

use serde_json::{Value, json};

use super::Repository;

/// Each manifest's language. A repository with several has them all.
const MANIFESTS: &[(&str, &str)] = &[
    ("package.json", "JavaScript"),
    ("requirements.txt", "Python"),
    ("pyproject.toml", "Python"),
    ("setup.py", "Python"),
    ("go.mod", "Go"),
    ("Cargo.toml", "Rust"),
];

/// `package=Name`. The first that a manifest lists wins, so Next.js stands before React.
const LIBRARIES: &[(&str, &str)] = &[
    (
        "framework",
        "next=Next.js nuxt=Nuxt react=React vue=Vue svelte=Svelte express=Express fastapi=FastAPI \
        flask=Flask django=Django gin=Gin axum=Axum actix-web=Actix leptos=Leptos",
    ),
    (
        "database",
        "pg=PostgreSQL postgres=PostgreSQL psycopg=PostgreSQL psycopg2=PostgreSQL psycopg2-binary=PostgreSQL \
        asyncpg=PostgreSQL pgx=PostgreSQL mongodb=MongoDB mongoose=MongoDB pymongo=MongoDB mysql=MySQL mysql2=MySQL \
        sqlite3=SQLite better-sqlite3=SQLite rusqlite=SQLite",
    ),
    ("testing", "jest=Jest vitest=Vitest mocha=Mocha pytest=pytest playwright=Playwright"),
    ("build", "vite=Vite webpack=Webpack esbuild=esbuild poetry=Poetry hatchling=Hatch setuptools=setuptools"),
];

pub fn detect(repository: &Repository<'_>) -> Value {
    let (mut languages, mut packages) = (Vec::new(), Vec::new());
    for &(manifest, language) in MANIFESTS {
        let Some(text) = repository.read(manifest) else { continue };
        let is_typescript = manifest == "package.json" && repository.paths.contains(&"tsconfig.json");
        languages.push(if is_typescript { "TypeScript" } else { language });
        packages.extend(dependencies(manifest, &text));
    }
    languages.dedup();
    let mut stack = json!({"language": if languages.is_empty() { "unknown".to_owned() } else { languages.join(", ") }});
    for &(kind, libraries) in LIBRARIES {
        let mut known = libraries.split(' ').filter_map(|library| library.split_once('='));
        let built_in = match kind {
            "testing" if languages.contains(&"Rust") => "cargo test",
            "testing" if languages.contains(&"Go") => "go test",
            "build" if languages.contains(&"Rust") => "Cargo",
            "build" if languages.contains(&"Go") => "go build",
            _ => "unknown",
        };
        stack[kind] = known
            .find(|(package, _)| packages.iter().any(|listed| listed == package))
            .map_or(built_in, |(_, name)| name)
            .into();
    }
    stack
}

/// The packages that a manifest names. Outside package.json that is any word, but for comments and the description.
fn dependencies(manifest: &str, text: &str) -> Vec<String> {
    let listed = if manifest == "package.json" {
        let package: Value = serde_json::from_str(text).unwrap_or_default();
        let lists = ["dependencies", "devDependencies"].iter().filter_map(|key| package[key].as_object());
        lists.flat_map(|list| list.keys().cloned()).collect::<Vec<_>>().join(" ")
    } else {
        text.lines()
            .filter(|line| !line.trim_start().starts_with(['#', '/']) && !line.contains("description"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    listed.split(|c: char| !c.is_alphanumeric() && c != '-').map(str::to_lowercase).collect()
}
