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
    nabla ∇  aleph ℵ  Upsilon Υ  lhd ◁  rhd ▷  triangledown ▽  dagger †  pounds £
    textdollar $  dotsc …  dotso …  dotsb ⋯  dotsm ⋯  hdots …  cdotp ·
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
    Longrightarrow ⟹  Longleftrightarrow ⟺  longleftrightarrow ⟷  longleftarrow ⟵  nearrow ↗
    searrow ↘  subsetneq ⊊  nsubseteq ⊈  nless ≮  ngtr ≯  nleq ≰  ngeq ≱  ncong ≇  prec ≺  succ ≻
    smallsetminus ∖  therefore ∴  nexists ∄  frown ⌢  coloneqq ≔  boxplus ⊞  centerdot ⋅
    sum ∑  prod ∏  int ∫  bigcup ⋃  bigcap ⋂
""")
FENCES = _table("""
    { {  } }  lbrace {  rbrace }  lbrack [  rbrack ]  langle ⟨  rangle ⟩  lfloor ⌊  rfloor ⌋
    lceil ⌈  rceil ⌉  vert |  lvert |  rvert |  | ‖  Vert ‖  lVert ‖  rVert ‖
""")
FUNCTIONS = {
    *("sin", "cos", "tan", "tg", "cot", "cotg", "arcsin", "arccos", "arctan", "arctg"),
    *("log", "ln", "exp", "min", "max", "lim", "gcd", "lcm", "det", "deg"),
    *("sec", "csc", "sinh", "cosh", "tanh", "arccotg", "lg", "arg", "sup", "inf", "dim"),
}
SPACES_EM = {
    ",": 0.17,
    "thinspace": 0.17,
    ":": 0.22,
    ">": 0.22,
    ";": 0.28,
    " ": 0.33,
    "enspace": 0.5,
    "quad": 1,
    "hfill": 1,
    "qquad": 2,
    "eqno": 2,
    "!": 0,  # Any space takes the place of the usual one, so a negative one would overprint.
}
EM = {"em": 1, "ex": 0.43, "mu": 0.056, "pt": 0.1, "mm": 0.28, "cm": 2.8, "in": 7.2}
DECORATIONS = _table("""
    overline overline  bar overline  underline underline  overbrace overbrace  underbrace underbrace
    boxed boxed  fbox boxed  framebox boxed  phantom phantom  hphantom phantom
""")
ACCENTS = {
    **dict.fromkeys(("hat", "widehat"), "\N{COMBINING CIRCUMFLEX ACCENT}"),
    **dict.fromkeys(("tilde", "widetilde"), "\N{COMBINING TILDE}"),
    **dict.fromkeys(("vec", "overrightarrow"), "\N{COMBINING RIGHT ARROW ABOVE}"),
    "overleftrightarrow": "\N{COMBINING LEFT RIGHT ARROW ABOVE}",
    **dict.fromkeys(("overarc", "wideparen", "widearc"), "\N{COMBINING INVERTED BREVE}"),
    "dot": "\N{COMBINING DOT ABOVE}",
}
ALPHABETS = {
    **dict.fromkeys(("mathrm", "mathsf", "mathtt"), ""),
    **_table("mathbb DOUBLE-STRUCK  Bbb DOUBLE-STRUCK  mathcal SCRIPT  mathscr SCRIPT"),
    **_table("mathbf BOLD  boldsymbol BOLD  bm BOLD  mathfrak FRAKTUR"),
}
"""Each by its word in the names of Unicode's mathematical letters."""
ALPHABET_SWITCHES = {r"\rm": "", r"\bf": "BOLD", r"\cal": "SCRIPT"}

ENVIRONMENTS = {
    **dict.fromkeys(("aligned", "align", "split", "eqalign"), ("", "", "rl")),
    **dict.fromkeys(("gathered", "gather", "multline", "displaylines"), ("", "", "c")),
    **dict.fromkeys(("equation", "displaymath", "matrix", "substack"), ("", "", "c")),
    "eqnarray": ("", "", "rcl"),
    "array": ("", "", ""),
    "cases": ("{", "", "l"),
    "pmatrix": ("(", ")", "c"),
    "bmatrix": ("[", "]", "c"),
    "vmatrix": ("|", "|", "c"),
}
"""The opening and closing bracket of each, and how its columns are aligned."""

IGNORED = {
    *("displaystyle", "textstyle", "scriptstyle", "limits", "nolimits", "middle", "strut"),
    *("mathstrut", "nonumber", "notag", "allowbreak", "nobreak", "relax"),
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "m", "r")),
}
"""They only choose a size or a break, and every formula is set large enough to read."""

# The rest is for prose.
LIGATURES = {"~": "\N{NO-BREAK SPACE}", **_table("-- –  --- —  `` “  '' ”  ,, „  ` ‘")}
TEXT_SIGNS = {
    **dict.fromkeys((",", "thinspace"), "\N{NARROW NO-BREAK SPACE}"),
    **dict.fromkeys((":", ";", "enspace", "space"), " "),
    **dict.fromkeys(("quad", "qquad", "hfill"), "\N{EM SPACE}"),
    **_table(r"""
        % %  $ $  # #  & &  _ _  { {  } }  dots …  ldots …  textellipsis …  textdollar $  euro €
        texteuro €  pounds £  S §  textdegree °  degree °  textperthousand ‰  permil ‰  slash /
        textbackslash \  textasciitilde ~  textbullet •  textendash –  textemdash —  texttimes ×
        textless <  textgreater >  glqq „  grqq “  clqq „  crqq “  quotedblbase „  checkmark ✓
        textquotedblleft “  textquotedblright ”  TeX TeX  LaTeX LaTeX
    """),
}
TEXT_ACCENTS = dict(
    zip("'`^\"~vrHc", "\u0301\u0300\u0302\u0308\u0303\u030c\u030a\u030b\u0327", strict=True)
)
TEXT_STYLES = {
    **_table("emph italic  textit italic  textsl italic  textbf bold"),
    **dict.fromkeys(("text", "textrm", "textsf", "texttt", "textup", "textnormal"), ""),
    **dict.fromkeys(("mbox", "hbox"), ""),
}
TEXT_SWITCHES = {
    **_table(r"\it italic  \itshape italic  \em italic  \sl italic  \bf bold  \bfseries bold"),
    **dict.fromkeys((r"\rm", r"\tt", r"\sf", r"\normalfont"), ""),
}
PARAGRAPHS = ("par", "endgraf", "smallskip", "medskip", "bigskip", "vskip", "noindent")
BREAKS = ("\\", "newline", "linebreak", "break", "vspace", *PARAGRAPHS[:-1])
TEXT_IGNORED = (
    *("noindent", "indent", "centering", "nopagebreak", "nobreak", "allowbreak", "relax", "xspace"),
    *("small", "footnotesize", "normalsize", "large", "Large", "/", "-", "!", "@"),
)
