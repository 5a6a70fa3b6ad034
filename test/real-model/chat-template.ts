// What SmolLM3's published template writes with reasoning off, less today's date, which a debate must not know.
const SYSTEM_HEADING = '## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n';
const REPLY_HEADING = '<|im_start|>assistant\n<think>\n\n</think>\n';

export const JINJA_TEMPLATE =
  '{% for message in messages %}<|im_start|>{{ message.role }}\n' +
  `{% if message.role == 'system' %}${SYSTEM_HEADING}{% endif %}{{ message.content }}<|im_end|>\n{% endfor %}` +
  `{% if add_generation_prompt %}${REPLY_HEADING}{% endif %}`;

export const OLLAMA_TEMPLATE =
  '{{ range .Messages }}<|im_start|>{{ .Role }}\n' +
  `{{ if eq .Role "system" }}${SYSTEM_HEADING}{{ end }}{{ .Content }}<|im_end|>\n{{ end }}${REPLY_HEADING}`;
