function problem = raised_by(action)
    % RAISED_BY  The error that ACTION must raise.
    try
        action();
    catch problem
        return
    end
    error('%s raised nothing', func2str(action));
end
