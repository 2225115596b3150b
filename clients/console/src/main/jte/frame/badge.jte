@param String code
<span class="badge ${Words.tone(code)}">${Words.label(code)}</span>
