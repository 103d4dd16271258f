function text = help_in(source)
    % HELP_IN  The first block of comment lines in the SOURCE of a function or a class.
    text = regexp(source, '(^[ \t]*%[^\n]*\n)+', 'match', 'once', 'lineanchors');
end
