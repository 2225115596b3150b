@param String code
<span class="badge ${DisplayText.tone(code)}">${DisplayText.label(code)}</span>
