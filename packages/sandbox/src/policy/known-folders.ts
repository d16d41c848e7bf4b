import { isAbsolute, join } from "node:path";
import type { Environment } from "@windlass/protocol";
import { userHomes } from "./protected-paths.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Where programs look when one of these variables is not set. */
const DEFAULTS: Readonly<Record<string, string>> = {
  XDG_CACHE_HOME: "~/.cache",
  XDG_CONFIG_HOME: "~/.config",
  XDG_DATA_HOME: "~/.local/share",
  CARGO_HOME: "~/.cargo",
  GOPATH: "~/go",
  GRADLE_USER_HOME: "~/.gradle",
};

/** The operating system's own programs, libraries and settings. Folders that services keep data in are left out. */
export const SYSTEM: readonly string[] =
  process.platform === "darwin"
    ? words(`/usr /bin /sbin /etc /Library /Applications /System/Library /System/Cryptexes /System/iOSSupport
        /System/Volumes/Preboot /var/db /var/select /var/run/resolv.conf /opt/homebrew /opt/local /nix /run/current-system`)
    : words(`/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /sys /etc/resolv.conf /etc/localtime /nix/store
        /nix/var/nix/profiles /gnu/store /run/current-system /snap /var/lib/dpkg /var/lib/rpm /var/lib/ca-certificates
        /var/lib/ghc /var/lib/gems /var/lib/texmf /var/cache/fontconfig`);

/** The folders of version managers and of installed tools. */
export const TOOLCHAINS: readonly string[] = words(`
  ~/.nvm ~/.fnm ~/.volta ~/.nodenv ~/.bun ~/.deno ~/.yarn ~/.npm-global ~/.pyenv ~/.rye ~/.pixi ~/.rustup ~/.goenv ~/sdk
  ~/.rbenv ~/.rvm ~/.rubies ~/.gem ~/.sdkman ~/.jenv ~/.jdks ~/.asdf ~/.proto ~/.ghcup ~/.opam ~/.juliaup ~/.dotnet
  ~/.nix-profile ~/.linuxbrew ~/.local/lib ~/.local/include ~/.local/pipx ~/.tool-versions ~/.python-version
  ~/miniconda3 ~/anaconda3 ~/miniforge3 ~/micromamba ~/Android/Sdk ~/Library/Android/sdk ~/Library/Python ~/Library/Java
  $CARGO_HOME/bin $GOPATH/bin $GRADLE_USER_HOME/jdks $XDG_DATA_HOME/fnm $XDG_DATA_HOME/mise $XDG_DATA_HOME/pipx
  $XDG_DATA_HOME/gem $XDG_DATA_HOME/uv/python $XDG_DATA_HOME/uv/tools $XDG_DATA_HOME/pypoetry/venv
  $XDG_DATA_HOME/virtualenvs $XDG_CONFIG_HOME/nvm $XDG_CONFIG_HOME/git/ignore $XDG_CONFIG_HOME/git/attributes
  /home/linuxbrew/.linuxbrew /opt/conda /opt/hostedtoolcache /opt/google /opt/rh /opt/rocm
  $JAVA_HOME $M2_HOME $MAVEN_HOME $GRADLE_HOME $GOROOT $RUSTUP_HOME $PYENV_ROOT $VIRTUAL_ENV $CONDA_PREFIX $NVM_DIR
  $FNM_DIR $VOLTA_HOME $PNPM_HOME $BUN_INSTALL $DENO_INSTALL $RBENV_ROOT $GEM_HOME $GEM_PATH $SDKMAN_DIR $ASDF_DIR
  $ASDF_DATA_DIR $MISE_DATA_DIR $DOTNET_ROOT $ANDROID_HOME $ANDROID_SDK_ROOT $FLUTTER_ROOT $CUDA_HOME $HOMEBREW_PREFIX
  $UV_PYTHON_INSTALL_DIR $UV_TOOL_DIR $PLAYWRIGHT_BROWSERS_PATH $LD_LIBRARY_PATH $PKG_CONFIG_PATH
  $SSL_CERT_FILE $SSL_CERT_DIR $NODE_EXTRA_CA_CERTS $CURL_CA_BUNDLE $REQUESTS_CA_BUNDLE $GIT_SSL_CAINFO $PIP_CERT`);

/** What package managers and compilers have downloaded or built. */
export const CACHES: readonly string[] = [
  ...words(`
    ~/.npm/_cacache ~/.npm/_npx ~/.pnpm-store ~/Library/pnpm ~/.bun/install/cache ~/.yarn/berry ~/.m2/repository
    ~/.m2/wrapper ~/.ivy2/cache ~/.nuget/packages ~/.pub-cache/hosted ~/.ccache $XDG_DATA_HOME/pnpm $CARGO_HOME/registry
    $CARGO_HOME/git $GOPATH/pkg $GRADLE_USER_HOME/caches $GRADLE_USER_HOME/wrapper $GOMODCACHE $GOCACHE $UV_CACHE_DIR
    $PIP_CACHE_DIR $npm_config_cache $NPM_CONFIG_CACHE $YARN_CACHE_FOLDER $COREPACK_HOME $DENO_DIR $CCACHE_DIR`),
  ...words(`pnpm yarn node node-gyp deno pip uv pypoetry pre-commit go-build ccache composer coursier ms-playwright
    puppeteer Cypress`).flatMap((name) =>
    process.platform === "darwin" ? [`$XDG_CACHE_HOME/${name}`, `~/Library/Caches/${name}`] : `$XDG_CACHE_HOME/${name}`,
  ),
];

/** Git's settings for the user and the system. */
export const GIT_SETTINGS: readonly string[] = words(`
  ~/.gitconfig $XDG_CONFIG_HOME/git/config $GIT_CONFIG_GLOBAL /etc/gitconfig`);

/** The settings of package managers. They name mirrors that builds depend on, and can hold credentials. */
export const TOOL_SETTINGS: readonly string[] = words(`
  ~/.m2/settings.xml ~/.m2/toolchains.xml ~/.pip/pip.conf ~/.yarnrc.yml $CARGO_HOME/config.toml $CARGO_HOME/config
  $XDG_CONFIG_HOME/pip/pip.conf $XDG_CONFIG_HOME/uv/uv.toml $XDG_CONFIG_HOME/go/env $XDG_CONFIG_HOME/pnpm/rc
  $XDG_CONFIG_HOME/pnpm/config.yaml $XDG_CONFIG_HOME/mise/config.toml`);

/** The absolute paths that entries of these lists stand for, whether or not they exist. */
export function expandPaths(entries: readonly string[], env: Environment): string[] {
  const homes = userHomes(env);
  function expand(entry: string): string[] {
    const [, start = "", rest = ""] = /^(~|\$\w+)?(.*)$/.exec(entry) ?? [];
    if (start === "") return [entry];
    if (start === "~") return homes.map((home) => join(home, rest));
    const fallback = DEFAULTS[start.slice(1)];
    const bases = env[start.slice(1)]?.split(":").filter(isAbsolute) ?? [];
    return (bases.length > 0 || !fallback ? bases : expand(fallback)).map((base) => join(base, rest));
  }
  return entries.flatMap(expand);
}
