// Small projects in which the agent has to find the code, and often change several files. A model wrote them.
// `fixed` is one solution. It proves that the task can be solved, and no agent sees it.

const text = (...lines) => `${lines.join("\n")}\n`;

function node(id, request, files, checks, fixed) {
  const test = text('const assert = require("node:assert");', ...checks, 'console.log("ok");');
  return { id, request, command: "node test.js", files, tests: { "test.js": test }, fixed: edited(files, fixed) };
}

function python(id, request, files, checks, fixed) {
  const tests = { "test_app.py": text(...checks, 'print("ok")') };
  return { id, request, command: "python3 test_app.py", files, tests, fixed: edited(files, fixed) };
}

/** A change is a file's whole text, or a pair of old and new text. */
function edited(files, changes) {
  const apply = (path, change) => (Array.isArray(change) ? files[path].replaceAll(...change) : change);
  return Object.fromEntries(Object.entries(changes).map(([path, change]) => [path, apply(path, change)]));
}

/** The benchmark's own tasks. */
export const PROJECTS = [
  node(
    "default-port",
    "Change the server's default port from 3000 to 8080.",
    {
      "src/config.js": text(
        'const defaults = { host: "localhost", port: 3000 };',
        "",
        "module.exports = { defaults };",
      ),
      "src/server.js": text(
        'const { defaults } = require("./config.js");',
        "",
        "function address(options = {}) {",
        "  const { host, port } = { ...defaults, ...options };",
        '  return host + ":" + port;',
        "}",
        "",
        "module.exports = { address };",
      ),
    },
    [
      'const { address } = require("./src/server.js");',
      'assert.strictEqual(address(), "localhost:8080");',
      'assert.strictEqual(address({ port: 1 }), "localhost:1");',
    ],
    { "src/config.js": ["3000", "8080"] },
  ),
  python(
    "cart-total",
    "The cart's total ignores quantities. Fix it.",
    {
      "shop/cart.py": text(
        "def total(items):",
        '    """The price of all items. Each is a dict with a price and a quantity."""',
        '    return sum(item["price"] for item in items)',
      ),
      "shop/receipt.py": text(
        "from shop.cart import total",
        "",
        "",
        "def receipt(items):",
        '    return f"Total: {total(items)}"',
      ),
    },
    [
      "from shop.receipt import receipt",
      'assert receipt([{"price": 2, "quantity": 3}, {"price": 5, "quantity": 1}]) == "Total: 11"',
      'assert receipt([]) == "Total: 0"',
    ],
    { "shop/cart.py": ['item["price"]', 'item["price"] * item["quantity"]'] },
  ),
  python(
    "missing-import",
    "The program crashes. Find out why and fix it.",
    {
      "geometry/circle.py": text("def area(radius):", "    return math.pi * radius**2"),
      "geometry/square.py": text("def area(side):", "    return side * side"),
      "report.py": text(
        "from geometry import circle, square",
        "",
        "",
        "def leftover(side):",
        "    return round(square.area(side) - circle.area(side / 2), 2)",
      ),
    },
    ["from report import leftover", "assert leftover(2) == 0.86", "assert leftover(10) == 21.46"],
    { "geometry/circle.py": ["def area", "import math\n\n\ndef area"] },
  ),
  node(
    "slug",
    "The slug test fails. Find out why and fix it.",
    {
      "lib/slug.js": text(
        "function slug(title) {",
        '  return title.trim().toLowerCase().replace(" ", "-");',
        "}",
        "",
        "module.exports = { slug };",
      ),
      "lib/post.js": text(
        'const { slug } = require("./slug.js");',
        "",
        'module.exports = { url: (post) => "/posts/" + slug(post.title) };',
      ),
    },
    [
      'const { url } = require("./lib/post.js");',
      'assert.strictEqual(url({ title: "Raise the Anchor" }), "/posts/raise-the-anchor");',
      'assert.strictEqual(url({ title: " Ahoy " }), "/posts/ahoy");',
    ],
    { "lib/slug.js": [".replace(", ".replaceAll("] },
  ),
  python(
    "rename",
    "Rename the function get_usr to get_user everywhere.",
    {
      "users.py": text('USERS = {1: "ada", 2: "alan"}', "", "", "def get_usr(user_id):", "    return USERS[user_id]"),
      "greeting.py": text(
        "from users import get_usr",
        "",
        "",
        "def greet(user_id):",
        '    return "Hello, " + get_usr(user_id)',
      ),
    },
    [
      "import users",
      "from greeting import greet",
      'assert users.get_user(1) == "ada"',
      'assert not hasattr(users, "get_usr")',
      'assert greet(2) == "Hello, alan"',
    ],
    { "users.py": ["get_usr", "get_user"], "greeting.py": ["get_usr", "get_user"] },
  ),
  node(
    "add-clamp",
    "Add clamp(value, low, high) in src/clamp.js, and export it from src/index.js like the other helper.",
    {
      "src/sum.js": text(
        "function sum(values) {",
        "  return values.reduce((a, b) => a + b, 0);",
        "}",
        "",
        "module.exports = { sum };",
      ),
      "src/index.js": text('const { sum } = require("./sum.js");', "", "module.exports = { sum };"),
    },
    [
      'const { clamp, sum } = require("./src/index.js");',
      "assert.deepStrictEqual([clamp(5, 0, 3), clamp(-1, 0, 3), clamp(2, 0, 3)], [3, 0, 2]);",
      "assert.strictEqual(sum([1, 2]), 3);",
    ],
    {
      "src/clamp.js": text("exports.clamp = (value, low, high) => Math.min(high, Math.max(low, value));"),
      "src/index.js": ["{ sum };", '{ sum, ...require("./clamp.js") };'],
    },
  ),
  node(
    "moved-module",
    "A file was moved, and now the app does not start. Fix it.",
    {
      "src/util/format.js": text('exports.money = (cents) => "$" + (cents / 100).toFixed(2);'),
      "src/invoice.js": text(
        'const { money } = require("./format.js");',
        "",
        'exports.invoice = (cents) => "Due: " + money(cents);',
      ),
      "src/refund.js": text(
        'const { money } = require("./format.js");',
        "",
        'exports.refund = (cents) => "Refunded: " + money(cents);',
      ),
    },
    [
      'assert.strictEqual(require("./src/invoice.js").invoice(250), "Due: $2.50");',
      'assert.strictEqual(require("./src/refund.js").refund(5), "Refunded: $0.05");',
    ],
    { "src/invoice.js": ["./format", "./util/format"], "src/refund.js": ["./format", "./util/format"] },
  ),
  python(
    "pagination",
    "The first page of results is skipped. Pages are numbered from 1. Fix it.",
    {
      "api/paging.py": text(
        "def page(items, number, size):",
        "    start = number * size",
        "    return items[start : start + size]",
      ),
      "api/search.py": text(
        "from api.paging import page",
        "",
        "",
        "def search(words, prefix, number=1):",
        "    return page([word for word in words if word.startswith(prefix)], number, 2)",
      ),
    },
    [
      "from api.search import search",
      'words = ["ant", "ape", "bee", "asp"]',
      'assert search(words, "a") == ["ant", "ape"]',
      'assert search(words, "a", 2) == ["asp"]',
    ],
    { "api/paging.py": ["number * size", "(number - 1) * size"] },
  ),
  python(
    "two-bugs",
    "Two of the temperature conversions are wrong. Fix them.",
    {
      "units/fahrenheit.py": text("def from_celsius(degrees):", "    return degrees * 9 / 5 - 32"),
      "units/kelvin.py": text("def from_celsius(degrees):", "    return degrees - 273.15"),
      "units/reaumur.py": text("def from_celsius(degrees):", "    return degrees * 4 / 5"),
    },
    [
      "from units import fahrenheit, kelvin, reaumur",
      "assert fahrenheit.from_celsius(100) == 212",
      "assert kelvin.from_celsius(0) == 273.15",
      "assert reaumur.from_celsius(100) == 80",
    ],
    { "units/fahrenheit.py": ["- 32", "+ 32"], "units/kelvin.py": ["- 273", "+ 273"] },
  ),
  node(
    "new-message",
    'Add the message "bye" to every language: "Goodbye" in English and "Au revoir" in French.',
    {
      "locales/en.json": text("{", '  "hello": "Hello"', "}"),
      "locales/fr.json": text("{", '  "hello": "Bonjour"', "}"),
      "translate.js": text('exports.translate = (language, key) => require("./locales/" + language + ".json")[key];'),
    },
    [
      'const { translate } = require("./translate.js");',
      'assert.deepStrictEqual([translate("en", "bye"), translate("fr", "bye")], ["Goodbye", "Au revoir"]);',
      'assert.deepStrictEqual([translate("en", "hello"), translate("fr", "hello")], ["Hello", "Bonjour"]);',
    ],
    { "locales/en.json": ["{", '{ "bye": "Goodbye",'], "locales/fr.json": ["{", '{ "bye": "Au revoir",'] },
  ),
];
