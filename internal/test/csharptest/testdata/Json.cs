namespace Testing
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Text.RegularExpressions;

    /// <summary>Enough JSON for the tests, since Mono has none. What is missing or null reads as empty.</summary>
    internal sealed class Json
    {
        private readonly Dictionary<string, Json> members = new Dictionary<string, Json>(StringComparer.OrdinalIgnoreCase);

        public List<Json> Items { get; } = new List<Json>();

        /// <summary>A string, a number, "true" or "false"; or null.</summary>
        public string Text { get; private set; }

        public bool IsNull { get; private set; }

        public bool Bool => Text == "true";

        public long Long => long.Parse(Text ?? "0", CultureInfo.InvariantCulture);

        public double Double => double.Parse(Text ?? "0", CultureInfo.InvariantCulture);

        public byte[] Bytes => Convert.FromBase64String(Text ?? "");

        public Json this[string name] => members.TryGetValue(name, out Json member) ? member : new Json { IsNull = true };

        public static Json Parse(string text)
        {
            int at = 0;
            return Parse(text, ref at);
        }

        /// <summary>Writes any other object by its properties.</summary>
        public static string Write(object value) => value switch
        {
            null => "null",
            bool holds => holds ? "true" : "false",
            string text => "\"" + string.Concat(text.Select(c => c < ' ' || c > '~' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + "\"",
            byte[] bytes => "\"" + Convert.ToBase64String(bytes) + "\"",
            double number => number.ToString("R", CultureInfo.InvariantCulture),
            Enum named => Write(named.ToString()),
            IFormattable number => number.ToString(null, CultureInfo.InvariantCulture),
            IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Write)) + "]",
            _ => "{" + string.Join(",", value.GetType().GetProperties().Select(member => $"\"{member.Name}\":{Write(member.GetValue(value))}")) + "}",
        };

        /// <summary>It takes no space between tokens, and Go writes none.</summary>
        private static Json Parse(string text, ref int at)
        {
            var made = new Json();
            int start = at++;
            if (text[start] == '{' || text[start] == '[')
            {
                while (text[at] != '}' && text[at] != ']')
                {
                    Json first = Parse(text, ref at);
                    if (text[at] == ':')
                    {
                        at++;
                        made.members[first.Text] = Parse(text, ref at);
                    }
                    else
                    {
                        made.Items.Add(first);
                    }
                    if (text[at] == ',') at++;
                }
                at++;
            }
            else if (text[start] == '"')
            {
                while (text[at] != '"') at += text[at] == '\\' ? 2 : 1;
                made.Text = Regex.Unescape(text.Substring(start + 1, at++ - start - 1));
            }
            else
            {
                at = text.IndexOfAny(new[] { ',', ']', '}' }, start);
                made.IsNull = text[start] == 'n';
                made.Text = made.IsNull ? null : text.Substring(start, at - start);
            }
            return made;
        }
    }
}
