// The sudoku's share of the desk page.

import { Drawer } from "./desk/drawer.js";
import { rules } from "./desk/rules.js";

export const game = { rules, roles: { drawer: Drawer } };
