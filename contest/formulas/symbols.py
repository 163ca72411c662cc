"""The LaTeX commands that stand for one thing each, without their backslash."""


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


VARIABLES = _table("""
    alpha α  beta β  gamma γ  delta δ  epsilon ϵ  varepsilon ε  zeta ζ  eta η  theta θ  vartheta ϑ
    iota ι  kappa κ  lambda λ  mu μ  nu ν  xi ξ  pi π  rho ρ  varrho ϱ  sigma σ  tau τ  upsilon υ
    phi ϕ  varphi φ  chi χ  psi ψ  omega ω  ell ℓ
""")
UPRIGHT = _table("""
    Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π  Sigma Σ  Phi Φ  Psi Ψ  Omega Ω
    infty ∞  emptyset ∅  varnothing ∅  partial ∂  degree °  prime ′  permil ‰  euro €
    angle ∠  measuredangle ∡  sphericalangle ∢  triangle △  bigtriangleup △  square □  Box □
    blacksquare ■  blacktriangle ▲  bigcirc ◯  bigstar ★  Diamond ◇  lozenge ◊  checkmark ✓
    heartsuit ♡  diamondsuit ♢  spadesuit ♠  clubsuit ♣
    dots …  ldots …  cdots ⋯  vdots ⋮  ddots ⋱  % %  $ $  # #  & &  _ _
""")
OPERATORS = _table(r"""
    cdot ⋅  times ×  div ÷  pm ±  mp ∓  ast ∗  star ⋆  circ ∘  bullet ∙  diamond ⋄  colon :
    oplus ⊕  ominus ⊖  otimes ⊗  odot ⊙  cup ∪  cap ∩  setminus ∖  backslash ∖
    land ∧  wedge ∧  lor ∨  vee ∨  neg ¬  lnot ¬  forall ∀  exists ∃
    lt <  gt >  le ≤  leq ≤  leqslant ⩽  leqq ≦  ge ≥  geq ≥  geqslant ⩾  geqq ≧  ll ≪  gg ≫
    ne ≠  neq ≠  approx ≈  doteq ≐  equiv ≡  sim ∼  simeq ≃  cong ≅  propto ∝
    mid ∣  nmid ∤  parallel ∥  nparallel ∦  perp ⟂  bot ⊥
    in ∈  notin ∉  ni ∋  subset ⊂  subseteq ⊆  supset ⊃  supseteq ⊇
    to →  rightarrow →  leftarrow ←  gets ←  leftrightarrow ↔  uparrow ↑  downarrow ↓  mapsto ↦
    longrightarrow ⟶  Rightarrow ⇒  Leftarrow ⇐  Leftrightarrow ⇔  implies ⟹  iff ⟺
    sum ∑  prod ∏  int ∫  bigcup ⋃  bigcap ⋂
""")
FENCES = _table("""
    { {  } }  lbrace {  rbrace }  lbrack [  rbrack ]  langle ⟨  rangle ⟩  lfloor ⌊  rfloor ⌋
    lceil ⌈  rceil ⌉  vert |  lvert |  rvert |  | ‖  Vert ‖  lVert ‖  rVert ‖
""")
FUNCTIONS = {
    *("sin", "cos", "tan", "tg", "cot", "cotg", "arcsin", "arccos", "arctan", "arctg"),
    *("log", "ln", "exp", "min", "max", "lim", "gcd", "lcm", "det", "deg"),
}
SPACES_EM = {",": 0.17, ":": 0.22, ";": 0.28, " ": 0.33, "!": -0.17, "quad": 1, "qquad": 2}
ACCENTS = {
    **dict.fromkeys(("hat", "widehat"), "\N{COMBINING CIRCUMFLEX ACCENT}"),
    **dict.fromkeys(("tilde", "widetilde"), "\N{COMBINING TILDE}"),
    **dict.fromkeys(("vec", "overrightarrow"), "\N{COMBINING RIGHT ARROW ABOVE}"),
    "overleftrightarrow": "\N{COMBINING LEFT RIGHT ARROW ABOVE}",
    "dot": "\N{COMBINING DOT ABOVE}",
}
ALPHABETS = {"mathbb": "DOUBLE-STRUCK", "mathbf": "BOLD", "mathcal": "SCRIPT", "boldsymbol": "BOLD"}
"""Each by its word in the names of Unicode's mathematical letters."""

ENVIRONMENTS = {
    "cases": ("{", "", "left"),
    "aligned": ("", "", "left"),
    "array": ("", "", "center"),
    "matrix": ("", "", "center"),
    "pmatrix": ("(", ")", "center"),
    "bmatrix": ("[", "]", "center"),
    "vmatrix": ("|", "|", "center"),
}
"""The opening and closing bracket of each, and how its cells are aligned."""

IGNORED = {
    *("displaystyle", "textstyle", "limits", "nolimits"),
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")),
}
"""They only choose a size, and every formula is set large enough to read."""
