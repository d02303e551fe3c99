// Finds terms as `vocabulary/typed.py` does. The tables are those of `language/spelling.py`.

const GREEK = String.raw`\u0386\u0388-\u03f5\u1f00-\u1fbcµ`;
const TOKEN = new RegExp(
  String.raw`[a-z]{2,5}(?=(?:alpha|beta|gamma|delta|epsilon)(?![a-z\d]))|kappa(?=b(?![a-z\d]))` +
    String.raw`|(?<![\p{L}\p{N}_]['’](?=s\b))(?:(?![${GREEK}])[\p{L}\p{Nl}\p{No}][\u0300-\u036f]*)+|\p{Nd}+` +
    String.raw`|(?:[${GREEK}][\u0300-\u036f]*){3,}|[${GREEK}][\u0300-\u036f]*` +
    String.raw`|[^\p{L}\p{N}_\s\-\u00ad\u2010-\u2013'’‘"“”]`,
  "gu",
);

/** Gives a function from a text to the terms that it fits: 0 wholly, 1 at a word's start, else 2. */
export function finder(terms, rules) {
  const [greek, letters] = [rules.greek, rules.letters].map((table) => new Map(Object.entries(table)));
  const british = rules.british.map(([pattern, american]) => [new RegExp(pattern, "g"), american.replaceAll("\\", "$")]);

  function fold(token) {
    if (token === "&") return "and";
    const bare = (token === "ß" ? "β" : token).normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
    const word = [...bare].map((letter) => letters.get(letter) ?? letter).join("") || token;
    return british.reduce((sofar, rule) => sofar.replace(...rule), greek.get(word) ?? word);
  }

  function otherNumbers(word) {
    const swapped = (pairs) =>
      pairs.filter(([end]) => word.endsWith(end)).map(([end, other]) => word.slice(0, -end.length) + other);
    const plurals = [word + (/(s|x|z|ch|sh)$/.test(word) ? "es" : "s"), ...swapped(rules.plural)];
    if (word.endsWith("o")) plurals.push(`${word}es`);
    const singulars = swapped(rules.singular);
    if (/(?<!s|u|i|ic|new)s$/.test(word)) singulars.push(word.slice(0, -1));
    if (/(s|x|z|ch|sh)es$/.test(word)) singulars.push(word.slice(0, -2), `${word.slice(0, -2)}is`);
    return [...plurals, ...singulars.filter((form) => form.length > 2)].map(fold);
  }

  function variants(key) {
    const preposition = key.findIndex((word, n) => n > 0 && n < key.length - 1 && rules.prepositions.includes(word));
    const places = [preposition - 1, key.length - 1].filter((at) => /^\p{L}{2,}$/u.test(key[at] ?? ""));
    return places.flatMap((at) => otherNumbers(key[at]).map((form) => key.with(at, form).join(" ")));
  }

  const keyOf = (spelling) => (spelling.toLowerCase().match(TOKEN) ?? []).map(fold);
  const formsOf = (spelling) =>
    [keyOf(spelling).join(" "), spelling.toLowerCase().trim().replace(/\s+/g, " ")].filter(Boolean);
  const linesOf = ({ name, aliases }) => `\n ${[name, ...aliases].flatMap(formsOf).join(" \n ")} \n`;
  const lines = terms.map(linesOf);

  return (text) => {
    const [forms, others] = [formsOf(text), variants(keyOf(text)).map((words) => ` ${words} `)];
    const tiers = [
      [...forms.map((form) => ` ${form} `), ...others].map((words) => `\n${words}\n`),
      [...forms.map((form) => ` ${form}`), ...others],
      forms,
    ];
    const fits = lines.map((own) => tiers.findIndex((parts) => parts.some((part) => own.includes(part))));
    return new Map(terms.map((term, n) => [term, fits[n]]).filter(([, fit]) => fit >= 0));
  };
}
