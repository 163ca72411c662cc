import { words } from "../../shared/words.js";

export const t = words({
  title: ["Desks", "Stoly"],
  help: [
    "A desk reports every few seconds. A silent one may hold more entries than it last said.",
    "Stůl se hlásí každých pár sekund. Ten, který mlčí, může mít víc neodeslaných záznamů, než naposledy hlásil.",
  ],
  desk: ["Desk", "Stůl"],
  status: ["Status", "Stav"],
  contact: ["Last contact", "Poslední spojení"],
  waitingColumn: ["Waiting entries", "Neodesláno"],
  refusedColumn: ["Refused, unsettled", "Odmítnuto, nevyřízeno"],
  queue: ["Queue", "Fronta"],
  link: ["Link", "Odkaz"],
  connected: ["Connected", "Připojen"],
  holding: ["Holds entries", "Má nevyřízené záznamy"],
  silent: ["Silent", "Mlčí"],
  closed: ["Closed", "Zavřeno"],
  never: ["not yet heard from", "ještě se neozval"],
  ago: ["{time} ago", "před {time}"],
  silentFor: ["silent for {time}", "mlčí už {time}"],
  waiting: ["{waiting} waiting", "neodesláno: {waiting}"],
  refused: ["{refused} refused", "odmítnuto: {refused}"],
  close: ["Close…", "Zavřít…"],
  qr: ["QR code", "QR kód"],
  qrOf: ["QR code of {desk}", "QR kód: {desk}"],
  linkHelp: [
    "Whoever scans this can work the desk. Keep it from the teams.",
    "Kdo kód načte, může zapisovat za tento stůl. Neukazujte ho týmům.",
  ],
  address: [
    "The address at which phones reach the server",
    "Adresa, na které telefony najdou server",
  ],
  badAddress: [
    "That is no address. Write it like http://192.168.1.5:8000.",
    "Tohle není adresa. Zapište ji třeba jako http://192.168.1.5:8000.",
  ],
  localAddress: [
    "This address works on this computer alone. “contest doctor” names the one for phones.",
    "Tato adresa funguje jen na tomto počítači. Adresu pro telefony vypíše příkaz „contest doctor“.",
  ],
  done: ["Done", "Hotovo"],
});
